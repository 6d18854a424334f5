"""The keys of keys.json under one prefix, on the published pulumi-consul."""

import json
from pathlib import Path

import pulumi_consul as consul

consul.KeyPrefix("keys", path_prefix="bench/", subkeys=json.loads(Path("keys.json").read_text(encoding="utf-8")))
