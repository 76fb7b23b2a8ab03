#!/usr/bin/env bash
# Installs Wine 10 in a Debian 13 of its own, in FOLDER/debian, and writes FOLDER/enter, which runs
# a command in there. On ARM, box64 emulates the processor. It needs root and debootstrap.
set -euo pipefail
folder=$1
debian=$folder/debian

debootstrap --variant=minbase trixie "$debian"
chroot "$debian" bash -eu <<'INSIDE'
export DEBIAN_FRONTEND=noninteractive
dpkg --add-architecture amd64
apt-get update -qq
apt-get install -y -qq --no-install-recommends ca-certificates locales fonts-dejavu-core \
  libgl1 libgl1-mesa-dri libfreetype6 libfontconfig1 libgnutls30t64 libcups2t64 \
  libxcomposite1 libxcursor1 libxext6 libxfixes3 libxi6 libxinerama1 libxrandr2 libxrender1
localedef -i ru_RU -f UTF-8 ru_RU.UTF-8

emulator=""
if [ "$(dpkg --print-architecture)" != amd64 ]; then
  apt-get install -y -qq --no-install-recommends box64
  emulator=box64
fi

# Wine is only unpacked. Installing it would bring an x86 copy of every library that it can use,
# where box64 runs the native ones.
cd /tmp
apt-get download -qq wine wine64:amd64 libwine:amd64 libz-mingw-w64 libunwind8:amd64 liblzma5:amd64
for package in *.deb; do dpkg --extract "$package" /; done
dpkg --control libwine_*.deb libwine
libwine/postinst configure

printf '#!/bin/sh\nexec %s /usr/lib/wine/wine64 "$@"\n' "$emulator" >/usr/local/bin/wine
printf '#!/bin/sh\nexec %s /usr/lib/wine/wineserver64 "$@"\n' "$emulator" >/usr/lib/wine/wineserver
chmod +x /usr/local/bin/wine
INSIDE
cp /etc/ssl/certs/ca-certificates.crt "$debian/etc/ssl/certs/" # pip trusts whom this machine trusts

cat >"$folder/enter" <<'ENTER'
#!/usr/bin/env -S unshare --mount bash
# The mounts belong to this command alone, and go when it ends.
set -eu
folder=$(dirname "$(realpath "$0")")
for shared in /dev /proc /sys "$folder/windows"; do
  mkdir -p "$folder/debian$shared"
  mount --rbind "$shared" "$folder/debian$shared"
done
exec chroot "$folder/debian" env --chdir="$PWD" "$@"
ENTER
chmod +x "$folder/enter"
