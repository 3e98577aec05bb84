# Runs once, while the image is built.
set -eu

useradd --create-home --uid 1000 --shell /bin/bash user
cat > /etc/sudoers.d/user <<'END'
user ALL=(ALL:ALL) NOPASSWD: ALL
Defaults !fqdn, !use_pty, env_keep += "AT_SPI_BUS_ADDRESS http_proxy https_proxy no_proxy"
END
chmod 440 /etc/sudoers.d/user
install -d -o user -g user -m 700 /run/user/1000
install -d -m 1777 /tmp/.X11-unix
dbus-uuidgen > /etc/machine-id
rm -f /etc/chromium.d/extensions /etc/chromium.d/dev-shm
chmod 755 /usr/local/bin/install-packages

cd /home/user
mkdir -p Desktop Documents Downloads Pictures .config/gtk-3.0 .config/pcmanfm/default
# A blinking cursor would keep the screen from ever coming to rest.
printf '[Settings]\ngtk-cursor-blink=false\ngtk-enable-animations=false\n' > .config/gtk-3.0/settings.ini
# A list shows dates, and unlike the icons it is in the accessibility tree.
printf '[ui]\nview_mode=list\nwin_width=900\nwin_height=600\n' > .config/pcmanfm/default/pcmanfm.conf
# Where the panel's icons are. Seeking them would be a quarter of the work of starting a box.
mkdir -p .cache/tint2
for icon in hicolor/32x32/apps/chromium hicolor/48x48/apps/galculator hicolor/128x128/apps/lxterminal \
    AdwaitaLegacy/32x32/legacy/system-file-manager hicolor/32x32/apps/libreoffice-writer \
    hicolor/32x32/apps/libreoffice-calc hicolor/32x32/apps/libreoffice-impress; do
    printf 'Adwaita\t%s\t28=/usr/share/icons/%s.png\n' "${icon##*/}" "$icon"
done > .cache/tint2/icon.cache
chown -R user:user .
