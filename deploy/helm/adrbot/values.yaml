# No image is published: build the Dockerfile and push it where the cluster can
# pull it.
image:
  repository: adrbot
  tag: dev
  pullPolicy: IfNotPresent
imagePullSecrets: []

# More than one needs both database.secretName and app.secretName.
replicas: 1

# Where GitHub reaches adrbot. The default is https:// and ingress.host.
publicURL: ""
# GitHub's web root, for GitHub Enterprise.
githubURL: ""

# A private certificate authority to trust, for a GitHub Enterprise Server or a
# proxy. Name a ConfigMap or a Secret, whose key holds one or more PEM certificates.
certificateAuthority:
  configMapName: ""
  secretName: ""
  key: ca.crt

app:
  # A Secret with the keys app-id, webhook-secret and private-key.pem. Without
  # one, the pod's log shows a link to a page that creates the App.
  secretName: ""

database:
  # A Secret that holds a PostgreSQL URL. Without one, adrbot uses SQLite.
  secretName: ""
  secretKey: url

# A language model that reads changes and documents. Their sentences are sent to
# this URL, the API's base. Without a URL and a name, there is none.
model:
  url: ""
  name: ""
  # openai or anthropic.
  api: openai
  # The most calls a day for one installation.
  budget: 500
  # A Secret that holds the API key, if the model needs one.
  secretName: ""
  secretKey: key

# Holds SQLite, credentials from the setup page, and up to 5 GiB of clones. With
# both Secrets above only the clones are left, so each pod gets an emptyDir of
# this size in place of a volume.
storage:
  size: 10Gi
  className: ""

# Exposes /webhook and /setup, and nothing else.
ingress:
  enabled: false
  host: ""
  className: ""
  # Deliveries can be 25 MB: raise the controller's limit on bodies here.
  annotations: {}
  tlsSecretName: ""

# More settings, as in a container's env.
env:
  - name: ADRBOT_LOG_FORMAT
    value: json

resources:
  requests:
    cpu: 100m
    memory: 256Mi
  limits:
    memory: 1Gi

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile:
    type: RuntimeDefault

podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
