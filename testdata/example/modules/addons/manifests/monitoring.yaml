# What the cluster needs before anything is deployed.
---
apiVersion: v1
kind: Namespace
metadata:
  name: monitoring
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: collector
  namespace: monitoring
