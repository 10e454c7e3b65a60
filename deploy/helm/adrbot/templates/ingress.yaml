{{- if .Values.ingress.enabled -}}
{{- $host := required "an ingress needs ingress.host" .Values.ingress.host -}}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "adrbot.metadata" . | nindent 2 }}
  {{- with .Values.ingress.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecretName }}
  tls:
    - hosts: [{{ quote $host }}]
      secretName: {{ quote . }}
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          {{- range $path, $type := dict "/webhook" "Exact" "/setup" "Prefix" }}
          - path: {{ $path }}
            pathType: {{ $type }}
            backend:
              service:
                name: {{ include "adrbot.name" $ }}
                port:
                  name: http
          {{- end }}
{{- end }}
