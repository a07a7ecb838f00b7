apiVersion: fleet.kubesettle.dev/v1alpha1
kind: Cluster
metadata:
  name: demo
spec:
  topology:
    version: v1.34.0
    controlPlane:
      replicas: 3
      machines: {infrastructureRef: small}
    machineDeployments:
      web:
        replicas: 2
        machines: {infrastructureRef: small, minReadySeconds: 1}
        strategy: {maxSurge: 1, maxUnavailable: 0}
    machinePools:
      batch:
        replicas: 2
        machines: {infrastructureRef: small}
    healthChecks:
      nodes:
        unhealthySeconds: 10
        maxUnhealthy: 40%
---
apiVersion: fleet.kubesettle.dev/v1alpha1
kind: SimulatedMachineTemplate
metadata:
  name: small
spec:
  delaySeconds: 1
