"""Real Caddy with the shipped Caddyfile, on loopback."""

import json
import os
import subprocess

from tests.support.programs import is_listening
from tests.support.servers import Process

from .installs import ROOT


def start_caddy(folder, stack, nodes):
    caddy = Process(folder)
    stack.callback(caddy.kill)
    env = os.environ | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    env |= {"SITE": ":80", "NODES": " ".join(f"127.0.0.1:{node.port}" for node in nodes)}
    adapt = ["caddy", "adapt", "--config", ROOT / "deploy" / "Caddyfile"]
    config = json.loads(subprocess.run(adapt, env=env, capture_output=True, check=True).stdout)
    (site,) = config["apps"]["http"]["servers"].values()
    site["listen"] = [f"127.0.0.1:{caddy.port}"]
    (folder / "caddy.json").write_text(json.dumps(config))
    return caddy.launch(["caddy", "run", "--config", folder / "caddy.json"], lambda: is_listening(caddy.port), env)
