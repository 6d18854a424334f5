name: web-cluster
description: Three VMs on Proxmox VE, named in the nodes' hosts files and registered in Consul
runtime: python
