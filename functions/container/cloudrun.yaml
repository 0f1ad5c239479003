# The mailbox on Cloud Run. docs/serverless.md has the commands, which put in your project and your image.
# A Redis outside Google's network needs none of the marked lines.
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: sealedmove-mailbox
  annotations:
    run.googleapis.com/invoker-iam-disabled: "true"
spec:
  template:
    metadata: # Memorystore
      annotations: # Memorystore
        run.googleapis.com/network-interfaces: '[{"network":"default","subnetwork":"default"}]' # Memorystore
        run.googleapis.com/vpc-access-egress: private-ranges-only # Memorystore
    spec:
      serviceAccountName: sealedmove-mailbox@PROJECT.iam.gserviceaccount.com
      # Readers only wait, so one instance can hold as many as Cloud Run will give it.
      containerConcurrency: 1000
      # A reader waits up to 25 s.
      timeoutSeconds: 35
      containers:
        - image: IMAGE
          resources:
            limits: { cpu: "1", memory: 512Mi }
          env:
            - name: REDIS_URL
              valueFrom:
                secretKeyRef: { name: sealedmove-redis-url, key: latest }
            - { name: SSL_CERT_FILE, value: /redis/ca.pem } # Memorystore
          volumeMounts: [{ name: redis-ca, mountPath: /redis }] # Memorystore
      volumes: # Memorystore
        - name: redis-ca # Memorystore
          secret: { secretName: sealedmove-redis-ca, items: [{ key: latest, path: ca.pem }] } # Memorystore
