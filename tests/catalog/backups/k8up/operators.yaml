# These operators copy their resource's annotations to its claims.
claims:
  persistence-mq-server-0: [none, empty]
  cache-cache-0: [none, empty]
  kept-kept-0: [Schedule/nightly, manual]
---
apiVersion: k8up.io/v1
kind: Schedule
metadata: {name: nightly, namespace: shop}
spec: {backup: {schedule: '@daily'}}
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: mq, namespace: shop, annotations: {k8up.io/backup: 'false'}}
---
apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: Redis
metadata: {name: cache, namespace: shop, annotations: {k8up.io/backup: 'false'}}
spec: {storage: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 1Gi}}}}}}
---
apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: Redis
metadata: {name: kept, namespace: shop}
spec: {storage: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 1Gi}}}}}}
