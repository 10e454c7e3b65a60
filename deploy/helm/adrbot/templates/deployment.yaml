{{- if gt (int .Values.replicas) 1 }}
{{- if not .Values.database.secretName }}
{{- fail "more than one replica needs PostgreSQL: set database.secretName" }}
{{- else if not .Values.app.secretName }}
{{- fail "more than one replica needs the App's credentials in a Secret: set app.secretName" }}
{{- end }}
{{- end }}
{{- /* An upgrade with --reuse-values may come from a chart without these values. */}}
{{- $model := .Values.model | default dict }}
{{- if ne (empty $model.url) (empty $model.name) }}
{{- fail "a language model needs both model.url and model.name" }}
{{- end }}
{{- $ca := .Values.certificateAuthority | default dict }}
{{- if and $ca.configMapName $ca.secretName }}
{{- fail "set certificateAuthority.configMapName or certificateAuthority.secretName, not both" }}
{{- end }}
{{- $hasCA := or $ca.configMapName $ca.secretName -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "adrbot.metadata" . | nindent 2 }}
spec:
  replicas: {{ int .Values.replicas }}
  strategy:
    # A data folder serves one process, so with a volume the old pod goes first.
    type: {{ if include "adrbot.stateless" . }}RollingUpdate{{ else }}Recreate{{ end }}
  selector:
    matchLabels:
      {{- include "adrbot.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "adrbot.selector" . | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        {{- toYaml .Values.podSecurityContext | nindent 8 }}
      {{- range $key := list "imagePullSecrets" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $key }}
      {{ $key }}:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
      containers:
        - name: adrbot
          image: {{ printf "%s:%v" .Values.image.repository .Values.image.tag | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          ports:
            - name: http
              containerPort: 8080
          env:
            {{- with include "adrbot.publicURL" . }}
            - name: ADRBOT_PUBLIC_URL
              value: {{ quote . }}
            {{- end }}
            {{- with .Values.githubURL }}
            - name: ADRBOT_GITHUB_URL
              value: {{ quote . }}
            {{- end }}
            {{- with .Values.database.secretName }}
            - name: ADRBOT_DATABASE_URL
              valueFrom:
                secretKeyRef:
                  name: {{ quote . }}
                  key: {{ quote $.Values.database.secretKey }}
            {{- end }}
            {{- with .Values.app.secretName }}
            - name: ADRBOT_APP_ID
              valueFrom:
                secretKeyRef:
                  name: {{ quote . }}
                  key: app-id
            - name: ADRBOT_WEBHOOK_SECRET
              valueFrom:
                secretKeyRef:
                  name: {{ quote . }}
                  key: webhook-secret
            - name: ADRBOT_PRIVATE_KEY_FILE
              value: /etc/adrbot/private-key.pem
            {{- end }}
            {{- if $model.url }}
            - name: ADRBOT_MODEL_URL
              value: {{ quote $model.url }}
            - name: ADRBOT_MODEL
              value: {{ quote $model.name }}
            {{- with $model.api }}
            - name: ADRBOT_MODEL_API
              value: {{ quote . }}
            {{- end }}
            {{- if not (kindIs "invalid" $model.budget) }}
            - name: ADRBOT_MODEL_BUDGET
              {{- /* A values file gives a float, which may print with an exponent. */}}
              value: {{ kindIs "float64" $model.budget | ternary (int $model.budget) $model.budget | quote }}
            {{- end }}
            {{- with $model.secretName }}
            - name: ADRBOT_MODEL_KEY
              valueFrom:
                secretKeyRef:
                  name: {{ quote . }}
                  key: {{ $model.secretKey | default "key" | quote }}
            {{- end }}
            {{- end }}
            {{- if $hasCA }}
            # The first is for adrbot, and the second for git.
            - name: SSL_CERT_FILE
              value: /etc/adrbot-ca/ca.crt
            - name: GIT_SSL_CAINFO
              value: /etc/adrbot-ca/ca.crt
            {{- end }}
            {{- with .Values.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          startupProbe:
            # Migrations run before adrbot listens.
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
            {{- if .Values.app.secretName }}
            - {name: key, mountPath: /etc/adrbot, readOnly: true}
            {{- end }}
            {{- if $hasCA }}
            - {name: ca, mountPath: /etc/adrbot-ca, readOnly: true}
            {{- end }}
      volumes:
        - name: data
          {{- if include "adrbot.stateless" . }}
          emptyDir:
            sizeLimit: {{ .Values.storage.size }}
          {{- else }}
          persistentVolumeClaim:
            claimName: {{ include "adrbot.name" . }}
          {{- end }}
        - name: tmp
          emptyDir: {}
        {{- with .Values.app.secretName }}
        - name: key
          secret:
            secretName: {{ quote . }}
            defaultMode: 288 # 0440
            items:
              - {key: private-key.pem, path: private-key.pem}
        {{- end }}
        {{- if $hasCA }}
        - name: ca
          {{- if $ca.configMapName }}
          configMap:
            name: {{ quote $ca.configMapName }}
          {{- else }}
          secret:
            secretName: {{ quote $ca.secretName }}
          {{- end }}
            items:
              - {key: {{ $ca.key | default "ca.crt" | quote }}, path: ca.crt}
        {{- end }}
