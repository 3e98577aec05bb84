# Runs after each part of the image has its packages.
set -eu
# So that the guest can tell which applications an image built on this one has added.
ls /usr/share/applications/*.desktop > /usr/local/share/deskwork/entries
# An image keeps times only to the second. With any finer one the cache would be stale, and every box read all the fonts.
find -L /usr/share/fonts /usr/local/share/fonts -type d -exec touch --date "@$(date +%s)" {} +
fc-cache --force
