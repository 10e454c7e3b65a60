apiVersion: v1
kind: Service
metadata:
  {{- include "adrbot.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "adrbot.selector" . | nindent 4 }}
  ports:
    - name: http
      port: 8080
      targetPort: http
