"""Two hundred ACL policies, on the published pulumi-consul."""

import os

import pulumi_consul as consul

for number in range(200):
    consul.AclPolicy(f"policy-{number}", name=f"{os.environ['PREFIX']}-{number}", rules='operator = "read"')
