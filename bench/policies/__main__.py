"""Two hundred ACL policies, on the published pulumi-consul."""

import pulumi_consul as consul

for number in range(200):
    consul.AclPolicy(f"policy-{number}", rules='operator = "read"')
