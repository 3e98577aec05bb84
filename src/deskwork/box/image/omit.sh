# Tell apt that these packages are present. Others depend on them for work that a box never does.
# install-packages brings the real ones back, since an application that a user adds may need them.
set -eu
omitted="
    mesa-libgallium  OpenGL, which the screen does not offer
    libspectre1      PostScript as a panel icon
    cpp              macros in X resources
    gnupg            signed documents
    iso-codes        the languages of a video
    tk               the VNC server's own window
    dbus-x11         a session bus, which the guest starts, and for which apt would choose systemd
"
names=$(echo "$omitted" | awk '{print $1}')
versions=$(apt-cache show --no-all-versions $names | awk '/^Package:/ {printf ", %s", $2} /^Version:/ {printf " (= %s)", $2}')
mkdir -p /tmp/omitted/DEBIAN
cat > /tmp/omitted/DEBIAN/control <<END
Package: deskwork-omitted
Version: 1
Architecture: $(dpkg --print-architecture)
Maintainer: deskwork
Provides: dbus-session-bus$versions
Description: stands for packages that the box does without
END
dpkg-deb --build /tmp/omitted >/dev/null
dpkg --install /tmp/omitted.deb >/dev/null
rm -r /tmp/omitted /tmp/omitted.deb
