name: search
description: An external service and its settings in Consul
runtime: nodejs
