"""InetAddress, as far as this machine's own name. Nothing is looked up."""

import socket

from mrport.java import lang


class InetAddress:
    @staticmethod
    def get_local_host() -> "InetAddress":
        return InetAddress()

    def get_host_name(self) -> str:
        return socket.gethostname()

    def __str__(self) -> str:
        raise lang.Unsupported("the job prints this machine's address, which is not looked up. Use getHostName()")
