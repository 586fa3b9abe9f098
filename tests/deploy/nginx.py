"""Real nginx, with deploy/nginx.conf, before a studio on loopback."""

import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.xserver import PATIENCE, running

EXAMPLE = Path(__file__).parents[2] / "deploy/nginx.conf"
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "
    "-keyout key.pem -out cert.pem -subj /CN=studio -addext subjectAltName=IP:127.0.0.1"
)
AS_IN_DEBIAN = "worker_processes auto; events { worker_connections 768; }"


@contextmanager
def behind_nginx(folder, studio, logged=""):
    """The example, with only its addresses and files changed. `logged` is a format for `access.log`."""
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        plain, secure = one.getsockname()[1], other.getsockname()[1]
    text = EXAMPLE.read_text()
    for old, new in {
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "http://127.0.0.1:8000": studio,
        "/etc/ssl/certs/studio.pem": "cert.pem",
        "/etc/ssl/private/studio.key": "key.pem",
        **({"access_log off": "access_log access.log asked"} if logged else {}),
    }.items():
        assert old in text
        text = text.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    spools = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; pid pid; {AS_IN_DEBIAN} http {{ {spools} log_format asked '{logged}';\n{text} }}"
    )
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    with running("/usr/sbin/nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr") as nginx:
        deadline = time.monotonic() + PATIENCE
        while not (folder / "pid").exists():  # which it writes once it has its ports
            assert nginx.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.02)
        address = f"https://127.0.0.1:{secure}"
        yield SimpleNamespace(address=address, ca=folder / "cert.pem", plain=plain, port=secure)
