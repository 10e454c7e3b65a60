{{- define "adrbot.name" -}}
{{- ternary .Release.Name (printf "%s-adrbot" .Release.Name) (contains "adrbot" .Release.Name) -}}
{{- end -}}

{{- define "adrbot.selector" -}}
app.kubernetes.io/name: adrbot
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "adrbot.metadata" -}}
name: {{ include "adrbot.name" . }}
labels:
  {{- include "adrbot.selector" . | nindent 2 }}
  app.kubernetes.io/managed-by: {{ .Release.Service }}
  helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version }}
{{- end -}}

{{/* Not empty when the data folder holds only clones, which can be lost. */}}
{{- define "adrbot.stateless" -}}
{{- if and .Values.database.secretName .Values.app.secretName }}true{{ end -}}
{{- end -}}

{{- define "adrbot.publicURL" -}}
{{- if .Values.publicURL }}{{ .Values.publicURL }}{{ else if .Values.ingress.enabled }}https://{{ .Values.ingress.host }}{{ end -}}
{{- end -}}
