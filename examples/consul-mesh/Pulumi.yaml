name: mesh
description: A canary release in Consul's service mesh
runtime: python
