apiVersion: apps/v1
kind: Deployment
metadata:
  name: guestbook
  annotations:
    addons.k8s.io/min-operator-version: 1.0.0
spec:
  replicas: 1
  selector:
    matchLabels: {app: guestbook}
  template:
    metadata:
      labels: {app: guestbook}
    spec:
      serviceAccountName: guestbook
      containers:
        - name: web
          image: nginx:1.28
          ports:
            - containerPort: 80
          volumeMounts:
            - {name: page, mountPath: /usr/share/nginx/html}
      volumes:
        - name: page
          configMap: {name: guestbook-site}
---
apiVersion: v1
kind: Service
metadata:
  name: guestbook
spec:
  selector: {app: guestbook}
  ports:
    - port: 80
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: guestbook-site
data:
  index.html: <h1>Sign our guestbook</h1>
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: guestbook
automountServiceAccountToken: false
