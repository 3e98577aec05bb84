"""Docker's own engine, in network and mount namespaces of its own, so that it changes nothing on this machine."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from support.cli import until

UNPACKED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "deskwork-test/docker")
"""Where `scripts/setup.sh docker_engine` puts it, if the machine has none."""

# It ends when its standard input closes, and so with the tests.
_SCRIPT = """
export PATH="$2/usr/sbin:$2/usr/bin:$PATH:/usr/sbin"
for folder in /run /opt; do mount -t tmpfs none $folder; done
mkdir /run/etc /run/work && mount -t overlay -o lowerdir=/etc,upperdir=/run/etc,workdir=/run/work none /etc
echo '{}' > "$1/daemon.json"
dockerd --config-file "$1/daemon.json" --data-root "$1/data" --host "unix://$1/socket" --group "$3" \
    --bridge none --iptables=false > "$1/log" 2>&1 &
read -r _ || :
kill $!; wait $! || :
rm -rf "$1/data"
"""


@contextmanager
def dockerd():
    """Yields its address. It needs root, or sudo."""
    with tempfile.TemporaryDirectory(prefix="deskwork-test-", dir="/var/tmp") as folder:
        words = ["unshare", "--net", "--mount", "sh", "-ec", _SCRIPT, "sh", folder, UNPACKED, str(os.getgid())]
        with subprocess.Popen(["sudo"] * bool(os.geteuid()) + words, stdin=subprocess.PIPE):
            log = Path(folder, "log")
            until(lambda: log.exists() and any(word in log.read_text() for word in ("API listen", "failed to start")))
            assert "API listen" in log.read_text(), log.read_text()
            yield f"unix://{folder}/socket"
