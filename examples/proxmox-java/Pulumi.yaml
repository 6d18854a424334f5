name: lab
description: Hosts entries on Proxmox VE
runtime: java
