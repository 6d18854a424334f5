name: billing
description: Access control and settings in Consul
runtime: python
