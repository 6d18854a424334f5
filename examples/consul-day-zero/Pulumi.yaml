name: day-zero
description: From three empty Consul agents to a working mesh
runtime: python
