#!/usr/bin/env bash
# Unpacks Godot 4 from Debian's testing suite into a folder, with the libraries that it needs, and writes a `godot`
# there that runs it. Debian 12 and 13 have only Godot 3. Nothing outside the folder is changed.
set -euo pipefail
suite=forky
mkdir -p "${1:?usage: install.sh FOLDER}"
folder=$(cd "$1" && pwd)
if [ -x "$folder/godot" ]; then exit 0; fi

# The system's own mirror, which is known once `apt-get update` has run.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
state=$folder/apt
mkdir -p "$state"/{lists/partial,archives/partial,none} "$folder/root"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:?no Debian mirror is known} $suite main" \
  > "$state/sources.list"
: > "$state/status"
apart=(
  -qq -o "Dir::Etc::sourcelist=$state/sources.list" -o "Dir::Etc::sourceparts=$state/none"
  -o "Dir::State::lists=$state/lists" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
  -o Acquire::Retries=3 -o Debug::NoLocking=true
)
apt-get "${apart[@]}" update
apt-get "${apart[@]}" install -y --download-only --no-install-recommends godot
printf '%s\0' "$state"/archives/*.deb | xargs -0 -P 2 -I {} dpkg-deb --extract {} "$folder/root"
rm -r "$state"

libraries=$(echo "$folder"/root/usr/lib/*-linux-gnu)
cat > "$folder/godot" <<END
#!/bin/sh
exec "$(echo "$libraries"/ld-linux-*)" --library-path "$libraries:$libraries/pulseaudio" "$folder/root/usr/bin/godot" "\$@"
END
chmod +x "$folder/godot"
"$folder/godot" --headless --version
