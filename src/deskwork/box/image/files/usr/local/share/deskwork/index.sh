# Runs after each part of the image has its packages.
set -eu
# So that the guest can tell which applications an image built on this one has added.
ls /usr/share/applications/*.desktop > /usr/local/share/deskwork/entries
# An image keeps times only to the second. With any finer one the cache would be stale, and every box read all the fonts.
find -L /usr/share/fonts /usr/local/share/fonts -type d -exec touch --date "@$(date +%s)" {} +
fc-cache --force
# The panel notes where its icons are. Seeking them would be a quarter of the work of starting a box.
runuser -u user -- timeout 60 sh -eu <<'END'
cd
rm -rf .cache/tint2
Xvfb -displayfd 1 -terminate -extension GLX | {
    read -r number
    DISPLAY=:$number tint2 -c /usr/local/share/deskwork/tint2rc 2>/dev/null &
    until [ -s .cache/tint2/icon.cache ]; do sleep 0.05; done
    kill $!
}
END
