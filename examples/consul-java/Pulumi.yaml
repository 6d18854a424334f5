name: shop
description: Configuration, access and a service in Consul
runtime: java
