#!/bin/sh
# Install what is missing, and nothing else. Usage: scripts/setup.sh STEP…, where a step is a step_ function below.
# The step `python` adds what EXTRAS names: extras of pyproject.toml, `all` of them, or `dev` for the tests' tools.
set -eu
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null 2>&1; }
say() { echo "deskwork: $*" >&2; }
fail() { say "$*"; exit 1; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# Say what is about to change on this machine, and on a terminal ask first.
agree() {
    say "$1"
    if [ -t 0 ]; then
        printf 'Go on? [Y/n] ' >&2
        read -r reply
        case $reply in "" | [Yy]*) ;; *) fail "nothing was installed" ;; esac
    fi
}

# install WHAT PACKAGE…
install() {
    what=$1
    shift
    has apt-get || fail "$what is missing. Install it, then run make again"
    agree "$what is missing, so apt-get will install: $*"
    # One unreachable source that has nothing to do with us must not stop the install.
    as_root apt-get update -qq >&2 || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >&2
}

uv() {
    if [ -z "${uv_path:-}" ]; then
        uv_path=$(unset -f uv; command -v uv || echo .tools/bin/uv)
    fi
    if [ ! -x "$uv_path" ]; then
        python3 -c 'import ensurepip' 2>/dev/null || install "Python's venv module" python3-venv
        python3 -m venv .tools
        .tools/bin/pip install --quiet uv >&2
    fi
    "$uv_path" "$@"
}

# Any Python of this machine that will do. Failing that, uv fetches one for which every extra has wheels.
new_venv() {
    uv venv --quiet --no-python-downloads --python '>=3.11' "$1" 2>/dev/null || uv venv --quiet --python 3.13 "$1"
}

venv() { [ -x .venv/bin/python ] || new_venv .venv; }

# Python code of deskwork's that needs none of its packages.
bare() { PYTHONPATH=src "$python" -c "$1"; }

# A Python for `bare`. The machine's own spares the wait for .venv.
find_python() {
    python=python3
    [ ! -x .venv/bin/python ] && python3 -c 'import ensurepip, sys; assert sys.version_info >= (3, 11)' 2>/dev/null ||
        { venv; python=.venv/bin/python; }
}

# It removes nothing. Extras that were asked for earlier are kept at the lock's versions too.
step_python() {
    extras=$({ cat .venv/extras 2>/dev/null || :; echo "${EXTRAS:-}"; } | tr ', ' '\n\n' | sort -u | xargs)
    wanted=$({ pwd; echo "$extras"; cat requirements.lock pyproject.toml; } | cksum)
    if [ "$(cat .venv/installed 2>/dev/null)" != "$wanted" ]; then
        known=$(sed -n '/^\[project.optional-dependencies/,/^$/s/^\([a-z]*\) = .*/\1/p' pyproject.toml | xargs)
        set --
        for extra in $(echo " $extras " | sed "s/ all / $known /"); do
            case " $known " in
                *" $extra "*) set -- "$@" --extra "$extra" ;;
                *) [ "$extra" = dev ] || fail "EXTRAS takes all, dev or some of: $known; not $extra"
                   set -- "$@" --group dev ;;
            esac
        done
        say "installing deskwork's Python packages into .venv${extras:+, with the extras: $extras}"
        venv
        uv pip install --quiet --python .venv --compile-bytecode --require-hashes \
            --requirements pyproject.toml --constraints requirements.lock "$@"
        uv pip install --quiet --python .venv --no-deps --editable .
        echo "$extras" > .venv/extras
        echo "$wanted" > .venv/installed
    fi
    .venv/bin/python -m compileall -q src
}

step_engine() {
    find_python
    if ! bare 'from deskwork.box.engine import Engine; Engine.find()' 2>/dev/null; then
        # mmdebstrap makes the image's base from Debian's packages, so that no registry is needed.
        install "A container engine" podman runc uidmap mmdebstrap debian-archive-keyring
    fi
}

# What confines outside agents. macOS has its own means. Without it, only those agents are refused.
step_sandbox() {
    [ "$(uname)" = Linux ] && has apt-get || return 0
    has bwrap || install "The sandbox for agents" bubblewrap
    # Ubuntu lets a program make user namespaces only if an AppArmor profile says so.
    if [ "$(cat /proc/sys/kernel/apparmor_restrict_unprivileged_userns 2>/dev/null)" = 1 ] &&
        ! bwrap --bind / / --unshare-pid true 2>/dev/null; then
        agree "AppArmor keeps bwrap from making a sandbox, so /etc/apparmor.d/deskwork-bwrap will allow it"
        printf 'abi <abi/4.0>,\nprofile deskwork-bwrap %s flags=(unconfined) {\n  userns,\n}\n' "$(command -v bwrap)" |
            as_root tee /etc/apparmor.d/deskwork-bwrap >/dev/null
        as_root apparmor_parser --replace /etc/apparmor.d/deskwork-bwrap
    fi
}

# python_and_image WHOLE. The step `python` runs meanwhile, on what the build leaves of the processors.
python_and_image() {
    find_python
    nice -n 19 scripts/setup.sh python &
    built=0
    bare '
from deskwork.box import engine, images
try:
    images.ensure(engine.Engine.find(), whole='"$1"')
except images.HarnessError as error:
    raise SystemExit(f"deskwork: {error}")
except KeyboardInterrupt:
    raise SystemExit(130)' || built=$?
    wait $!
    return $built
}

step_python_and_image() { python_and_image True; }

# The image's first part, which a run completes if it needs more.
step_python_and_desktop() { python_and_image False; }

# The tests reach Podman through the Docker client too.
step_docker_client() {
    has podman || install Podman podman runc uidmap
    has docker || install "The Docker client" "$(apt-cache show docker-cli >/dev/null 2>&1 && echo docker-cli || echo docker.io)"
}

# Unpacked, not installed: the package would start a service and change the firewall. The tests start it apart.
step_docker_engine() {
    engine=${XDG_CACHE_HOME:-$HOME/.cache}/deskwork-test/docker
    if has dockerd || [ -x "$engine/usr/sbin/dockerd" ]; then return; fi
    has apt-get || fail "Docker's engine is missing. Install it, then run make again"
    mkdir -p "$engine"
    (cd "$engine" && apt-get download -qq containerd docker.io && for deb in *.deb; do dpkg-deb -x "$deb" .; done && rm ./*.deb)
}

step_gvisor() { has runsc || install gVisor runsc; }

# For the loopback-only network in which the tests run Ray.
step_iproute() { has ip || install "The ip command" iproute2; }

# The real Claude Code and Codex, for the tests of the manual's lines. They run only in a loopback-only network.
step_vendor_agents() {
    agents=${XDG_CACHE_HOME:-$HOME/.cache}/deskwork-test/agents
    has npm || install npm npm
    [ -x "$agents/node_modules/.bin/codex" ] ||
        npm install --silent --no-audit --prefix "$agents" @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3
}

# The real browser-use, in an environment of its own, for the test of the manual's example.
step_browser_use() {
    agent=${XDG_CACHE_HOME:-$HOME/.cache}/deskwork-test/browser-use
    [ -x "$agent/bin/python" ] || new_venv "$agent"
    uv pip install --quiet --python "$agent" browser-use==0.13.14
}

step_uv() { uv --version >/dev/null; }

# A peer for the benchmarks, in an environment of its own. It drives the system's Chromium.
step_browsergym() {
    peer=${XDG_CACHE_HOME:-$HOME/.cache}/deskwork-bench/browsergym
    has chromium || install Chromium chromium
    [ -x "$peer/bin/python" ] || uv venv --quiet --python '>=3.11,<3.13' "$peer"
    uv pip install --quiet --python "$peer" --compile-bytecode browsergym-core==0.14.3
}

step_harbor() {
    peer=${XDG_CACHE_HOME:-$HOME/.cache}/deskwork-bench/harbor
    [ -x "$peer/bin/python" ] || uv venv --quiet --python '>=3.12' "$peer"
    uv pip install --quiet --python "$peer" --compile-bytecode harbor==0.25.0 podman-compose==1.6.0
}

# A requirements file with hashes, not uv.lock: it names no index, so it installs from any mirror.
step_lock() {
    uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate \
        --all-extras --group dev pyproject.toml --output-file requirements.lock
}

for step in "$@"; do "step_$step"; done
