# Settings for the build alone: wait for no disk, and leave out manuals and translations, as Debian's slim images do.
set -eu
cat > /etc/dpkg/dpkg.cfg.d/build <<'END'
force-unsafe-io
path-exclude /usr/lib/chromium/libVkLayer_khronos_validation.so
path-exclude /usr/share/doc/*
path-include /usr/share/doc/*/copyright
path-exclude /usr/share/help/*
path-exclude /usr/share/info/*
path-exclude /usr/share/lintian/*
path-exclude /usr/share/locale/*/*
path-exclude /usr/share/man/*/*
END
cat > /etc/apt/apt.conf.d/build <<'END'
Acquire::Languages "none";
Dpkg::Use-Pty "false";
END
