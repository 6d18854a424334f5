"""Works against the simulator with proxmoxer, a client that knows nothing of this project.

Arguments: port, certificate file, root's password, an API token, and the UPID of a task.
"""

import sys

# proxmoxer ships no type information.
from proxmoxer import (  # type: ignore[import-untyped]
    AuthenticationError,
    ProxmoxAPI,
    ResourceException,
)
from proxmoxer.tools import Tasks  # type: ignore[import-untyped]


def main(port: str, certificate: str, password: str, token: str, upid: str) -> None:
    def connect(user: str, **credentials: str) -> ProxmoxAPI:
        return ProxmoxAPI("127.0.0.1", port=port, verify_ssl=certificate, user=user, **credentials)

    try:
        connect("root@pam", password="wrong")
    except AuthenticationError:
        print("wrong password refused")

    root = connect("root@pam", password=password)
    print("nodes", *(node["node"] for node in root.nodes.get()))
    hosts = root.nodes("pve2").hosts
    digest = hosts.get()["digest"]
    hosts.post(data="192.0.2.7 db\n# a=b; é\n", digest=digest)
    try:
        hosts.post(data="", digest=digest)
    except ResourceException as error:
        print(error.status_code, error.content)
    print("task", Tasks.blocking_status(root, upid, polling_interval=0.01)["exitstatus"])

    name, secret = token.removeprefix("root@pam!").split("=")
    admin = connect("root@pam", token_name=name, token_value=secret)
    admin.access.users.post(userid="ann@pve", password="long-enough")
    admin.access.acl.put(path="/", roles="PVEAuditor", users="ann@pve")

    ann = connect("ann@pve", password="long-enough")
    print("search", ann.nodes("pve1").dns.get()["search"])
    try:
        ann.pools.post(poolid="lab")
    except ResourceException as error:
        print(error.status_code, error.content)


if __name__ == "__main__":
    main(*sys.argv[1:])
