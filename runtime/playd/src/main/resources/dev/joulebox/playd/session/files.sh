# shellcheck shell=bash
# File operations that the shell's own programs do for the supervisor: OPERATION [ARG...], with absolute paths. This runs
# under the shell's confinement, with none of the session's variables. The checks of paths are for clear errors: a link
# that is swapped afterwards still leads only to what the shell can see.
set -u
readonly home=/home/guest channel=/run/joulebox
readonly upload=$channel/upload

# FileTask.java reads these.
readonly not_found=10 refused=11 disk_full=12 conflict=13

fail() {
  printf '%s\n' "${2-}" >&2
  exit "$1"
}

# Sets "real" to where a path leads, which must be on the mount where it began. The dot keeps a name's last newline.
follow() {
  local top=$home name='the home'
  [[ $1/ != /tmp/* ]] || top=/tmp name=/tmp
  real=$(realpath -m -- "$1" && echo .) || exit $refused
  real=${real%$'\n.'}
  [[ $real/ == "$top"/* ]] || fail $refused "a symbolic link leads out of $name"
}

# The same, but a link at the path's end is not followed.
locate() {
  [[ $1 != "$home" ]] || fail $refused 'it is the home itself'
  [[ $1 != /tmp ]] || fail $refused 'it is /tmp itself'
  follow "${1%/*}"
  real+=/${1##*/}
}

exists() { [[ -e $1 || -L $1 ]]; }

is_folder() {
  [[ -e $1 ]] || fail $not_found
  [[ -d $1 ]] || fail $refused 'not a folder'
}

can_enter() {
  is_folder "$1"
  cd -- "$1" 2>/dev/null || fail $refused 'the folder cannot be entered; chmod it'
}

is_real_folder() { [[ -d $1 && ! -L $1 ]]; }

erase() {
  rm -rf -- "$1" 2>/dev/null && return
  find "$1" -type d ! -perm -700 -exec chmod u+rwx {} \;
  rm -rf -- "$1"
}

extract() {
  tar --extract --file $upload --no-same-owner --no-same-permissions --warning=none "$@" && return
  (($? == 153)) && fail $disk_full 'a file of the archive is larger than the disk limit'
  exit $refused
}

# tar's status is 1 if a file changed while it was read.
create() {
  tar --create --file - --sort=name --warning=none "$@"
  (($? <= 1))
}

# delete PATH RECURSIVE
delete() {
  locate "$1"
  exists "$real" || fail $not_found
  if [[ $2 == false ]] && is_real_folder "$real"; then
    rmdir -- "$real" 2>/dev/null || fail $conflict "the folder is not empty; 'recursive' deletes what it holds"
  else
    erase "$real"
  fi
}

# move FROM TO OVERWRITE
move() {
  locate "$1"
  local from=$real
  exists "$from" || fail $not_found
  locate "$2"
  [[ $real != "$from" ]] || return 0
  [[ $real != "$from"/* ]] || fail $refused 'it cannot be moved into itself'
  if [[ $3 == false ]] && exists "$real"; then
    fail $conflict "the new name is taken; 'overwrite' replaces a file"
  fi
  mkdir -p -- "${real%/*}" && mv -fT -- "$from" "$real"
}

# pack FOLDER
pack() {
  follow "$1"
  can_enter "$real"
  local locked
  locked=$(find . ! -type l ! -readable -print -prune | head -n 1)
  [[ -z $locked ]] || fail $refused "$locked cannot be read; chmod it"
  create --format=gnu .
}

# UnpackedSize.java reads this.
list_upload() {
  [[ -s $upload ]] || fail $refused 'the archive is empty'
  tar --list --verbose --file $upload --numeric-owner --quoting-style=c --warning=none
}

# stage FOLDER STAGE: unpacks the upload apart, so that one which is broken or too large changes nothing.
stage() {
  follow "$1"
  [[ ! -e $real || -d $real ]] || fail $conflict 'not a folder'
  mkdir -- "$2" && extract --directory "$2"
}

# put_over FROM TO: only renames, so it needs no room, and each file is the old one or the new whenever it is stopped.
put_over() {
  local entry target mode status=0 batch=()
  [[ -r $1 && -w $1 && -x $1 ]] || chmod u+rwx -- "$1"
  for entry in "$1"/*; do
    target=$2/${entry##*/}
    if is_real_folder "$entry" && is_real_folder "$target"; then
      put_over "$entry" "$target" || status=1
    elif is_real_folder "$entry" && [[ ! -w $entry ]]; then
      # A folder changes its parent only while it can be written.
      mode=$(stat -c %a -- "$entry") && chmod u+w -- "$entry" && mv -fT -- "$entry" "$target" &&
        chmod "$mode" -- "$target" || status=1
    else
      batch+=("$entry")
    fi
    if ((${#batch[@]} == 200)); then
      mv -ft "$2" -- "${batch[@]}" || status=1
      batch=()
    fi
  done
  ((${#batch[@]} == 0)) || mv -ft "$2" -- "${batch[@]}" || status=1
  return $status
}

# merge FOLDER STAGE
merge() {
  follow "$1"
  mkdir -p -- "$real" || return
  shopt -s dotglob nullglob
  put_over "$2" "$real" || exit $conflict
  erase "$2"
}

# The manifest is last, so an export that was cut short is not taken for a whole one. What its owner may not read is
# opened up for the while.
export_session() {
  local locked status i
  mapfile -d '' locked < <(find $home /tmp \( -type d ! -perm -500 -o -type f ! -perm -400 \) \
    -printf '%m %p\0' -exec chmod u+rX {} \;)
  create --format=posix --pax-option=delete=atime,delete=ctime --sparse --sparse-version=0.0 \
    --transform 's,^guest,home,S' --directory /home guest --directory / tmp --directory $channel runs.zip manifest.json
  status=$?
  for ((i = ${#locked[@]} - 1; i >= 0; i--)); do
    chmod "${locked[i]%% *}" "${locked[i]#* }"
  done
  return $status
}

# member NAME
member() { extract --to-stdout "$1"; }

import_session() {
  umask 0
  extract --directory $home --strip-components 1 home
  extract --directory /tmp --strip-components 1 tmp
}

"$@" || exit $refused
