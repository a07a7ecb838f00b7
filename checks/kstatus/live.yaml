# Built-in objects for the sandbox's real controllers to work on. An image's tag chooses the fate
# of its Pod. The annotation `ends-as` is the verdict and reason that the check waits for, and
# `then` is a merge patch to apply after that, upon which it waits for `then-ends-as`.
apiVersion: v1
kind: List
items:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: rolls
      annotations:
        ends-as: Current RolledOut
        then: &new-image '{"spec": {"template": {"spec": {"containers": [{"name": "main", "image": "web:2"}]}}}}'
        then-ends-as: Current RolledOut
    spec:
      replicas: 2
      selector: {matchLabels: {app: rolls}}
      template:
        metadata: {labels: {app: rolls}}
        spec: &serves {containers: [{name: main, image: "web:1"}]}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: pauses
      annotations:
        ends-as: Current RolledOut
        then: '{"spec": {"paused": true}}'
        then-ends-as: Suspended Paused
    spec:
      selector: {matchLabels: {app: pauses}}
      template: {metadata: {labels: {app: pauses}}, spec: *serves}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: crashes, annotations: {ends-as: Failed ProgressDeadlineExceeded}}
    spec:
      progressDeadlineSeconds: 2
      selector: {matchLabels: {app: crashes}}
      template:
        metadata: {labels: {app: crashes}}
        spec: {containers: [{name: main, image: "web:crash"}]}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: rolls
      annotations: {ends-as: Current RolledOut, then: *new-image, then-ends-as: Current RolledOut}
    spec:
      replicas: 2
      selector: {matchLabels: {app: stateful}}
      template: {metadata: {labels: {app: stateful}}, spec: *serves}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: on-delete
      annotations:
        ends-as: Current RolledOut
        then: *new-image
        then-ends-as: InProgress AwaitingPodDeletion
    spec:
      updateStrategy: {type: OnDelete}
      selector: {matchLabels: {app: on-delete}}
      template: {metadata: {labels: {app: on-delete}}, spec: *serves}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: warms-up, annotations: {ends-as: InProgress ReplicasUnavailable}}
    spec:
      minReadySeconds: 3600
      selector: {matchLabels: {app: warms-up}}
      template: {metadata: {labels: {app: warms-up}}, spec: *serves}
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: rolls
      annotations: {ends-as: Current RolledOut, then: *new-image, then-ends-as: Current RolledOut}
    spec:
      selector: {matchLabels: {app: daemon}}
      template: {metadata: {labels: {app: daemon}}, spec: *serves}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: completes, annotations: {ends-as: Current CompletionsReached}}
    spec:
      template: &works
        spec: {restartPolicy: Never, containers: [{name: main, image: "task:1"}]}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: fails, annotations: {ends-as: Failed BackoffLimitExceeded}}
    spec:
      backoffLimit: 0
      template:
        spec: {restartPolicy: Never, containers: [{name: main, image: "task:crash"}]}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: suspended, annotations: {ends-as: Suspended Suspended}}
    spec: {suspend: true, template: *works}
  - apiVersion: batch/v1
    kind: CronJob
    metadata: {name: yearly, annotations: {ends-as: Current Scheduled}}
    spec: {schedule: "0 0 1 1 *", jobTemplate: {spec: {template: *works}}}
  - apiVersion: v1
    kind: Pod
    metadata: {name: unpullable, annotations: {ends-as: InProgress ImagePullBackOff}}
    spec: {containers: [{name: main, image: "web:unpullable"}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: unschedulable, annotations: {ends-as: InProgress Unschedulable}}
    spec: {containers: [{name: main, image: "web:unschedulable"}]}
  - apiVersion: v1
    kind: Service
    metadata: {name: balancer, annotations: {ends-as: InProgress LoadBalancerPending}}
    spec: {type: LoadBalancer, selector: {app: rolls}, ports: [{port: 80}]}
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: unserved, annotations: {ends-as: InProgress NoStatusYet}}
    spec: {defaultBackend: {service: {name: balancer, port: {number: 80}}}}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: unbound, annotations: {ends-as: InProgress ClaimPending}}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: unmet, annotations: {ends-as: InProgress InsufficientPods}}
    spec: {minAvailable: 1, selector: {matchLabels: {app: crashes}}}
