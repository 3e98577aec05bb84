# For the shell to read with a dot. `debian` is apt-get on Debian's own sources: the box's apt knows only /srv/apt.
sources=/usr/local/share/deskwork/apt
lists=$(mktemp -d)
chmod 755 "$lists"
trap 'apt-get clean; rm -r "$lists"' EXIT

debian() {
    DEBIAN_FRONTEND=noninteractive apt-get -o "Dir::State::Lists=$lists" \
        -o "Dir::Etc::SourceList=$sources/sources.list" -o "Dir::Etc::SourceParts=$sources/sources.list.d" "$@"
}

debian update
