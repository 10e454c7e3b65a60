{{- if not (include "adrbot.stateless" .) -}}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "adrbot.metadata" . | nindent 2 }}
  annotations:
    # It may hold the only copy of the App's private key.
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  {{- with .Values.storage.className }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests:
      storage: {{ .Values.storage.size }}
{{- end }}
