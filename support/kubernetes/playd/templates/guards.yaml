{{/*
Refuses a change that would strand sessions, before anything is made. It renders nothing. Where there is no cluster to look at, as
under helm template, it refuses nothing.
*/}}
{{- $name := include "playd.name" . -}}
{{- $members := splitList " " (include "playd.members" .) -}}
{{- $before := (lookup "v1" "ConfigMap" .Release.Namespace (printf "%s-peers" $name)).data | default dict -}}
{{- $listed := list -}}
{{- range splitList "\n" (trim ($before.list | default "")) -}}
{{- $listed = append $listed (first (splitList " " .)) | compact -}}
{{- end -}}

{{- if .Release.IsInstall -}}
{{/* A replica leaves the list only once it is drained. Without a list, any claim may hold sessions. */}}
{{- $stranded := list -}}
{{- $needed := 0 -}}
{{- range (lookup "v1" "PersistentVolumeClaim" .Release.Namespace "").items -}}
{{- $replica := trimPrefix "state-" .metadata.name -}}
{{- if and (regexMatch (printf "^state-%s-(0|[1-9][0-9]*)$" $name) .metadata.name) (not .metadata.deletionTimestamp) (not (has $replica $members)) (or (not $listed) (has $replica $listed)) -}}
{{- $stranded = append $stranded .metadata.name -}}
{{- $needed = max $needed (add1 (atoi (trimPrefix (printf "%s-" $name) $replica))) -}}
{{- end -}}
{{- end -}}
{{- with $stranded -}}
{{- fail (printf "no replica would serve the sessions that an earlier release left on %s. Install with replicas=%d and then scale down, which moves them; or delete what is no longer wanted" (join ", " .) $needed) -}}
{{- end -}}

{{- else if and $before.access (ne $before.access (include "playd.access" .)) (gt (len $listed) (len $members)) -}}
{{- fail (printf "cannot drain the replicas that go: they run with %s, and this upgrade has %s. Change that and the number of replicas in two upgrades" $before.access (include "playd.access" .)) -}}
{{- end -}}
