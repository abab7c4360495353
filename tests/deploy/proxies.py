"""Real Caddy and nginx on loopback, with the settings in deploy/."""

import json
import os
import subprocess
from pathlib import Path

from tests.support.programs import is_listening, require
from tests.support.servers import Process

DEPLOY = Path(__file__).parents[2] / "deploy"


def caddy_config(**variables):
    command = [require("caddy"), "adapt", "--config", DEPLOY / "Caddyfile"]
    return json.loads(subprocess.run(command, env=os.environ | variables, capture_output=True, check=True).stdout)


class Caddy(Process):
    def start(self, nodes):
        folder = self.log.parent
        # Caddy hashes an address as it is written. By name, the shares do not depend on which ports were free.
        ports = {f"NODE_{number}_PORT": str(node.port) for number, node in enumerate(nodes, 1)}
        config = caddy_config(SITE=":80", NODES=" ".join(f"127.0.0.1:{{env.{name}}}" for name in ports))
        config["apps"]["http"]["servers"]["srv0"]["listen"] = [f"127.0.0.1:{self.port}"]
        (folder / "caddy.json").write_text(json.dumps(config))
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        command = [require("caddy"), "run", "--config", folder / "caddy.json"]
        return self.launch(command, lambda: is_listening(self.port), homes | ports)


class Nginx(Process):
    def __init__(self, folder):
        super().__init__(folder)
        self.ws_url = self.ws_url.replace("/ws", "/cards/ws")

    def start(self, server_block, http_block=""):
        folder = self.log.parent
        paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid {folder}/pid; events {{}}
            http {{ access_log off; {paths}
                {http_block}
                server {{ listen 127.0.0.1:{self.port};
                    {server_block}
            }} }}""")
        command = [require("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
        return self.launch(command, lambda: is_listening(self.port))
