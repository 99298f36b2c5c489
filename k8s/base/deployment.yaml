apiVersion: apps/v1
kind: Deployment
metadata:
  name: catalog
spec:
  # The autoscaler sets the number of replicas.
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: catalog
  template:
    metadata:
      labels:
        app.kubernetes.io/name: catalog
    spec:
      # The shutdown delay, the 20 s that requests get to finish, and a margin.
      terminationGracePeriodSeconds: 35
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: catalog
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: catalog
      containers:
        - name: catalog
          image: catalog-service
          ports:
            - name: http
              containerPort: 8080
            - name: management
              containerPort: 9000
          envFrom:
            - configMapRef:
                name: catalog
          env:
            - name: QUARKUS_DATASOURCE_PASSWORD
              valueFrom:
                secretKeyRef: {name: catalog, key: POSTGRES_PASSWORD}
            - name: QUARKUS_REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: catalog, key: REDIS_PASSWORD}
            - name: CATALOG_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: catalog, key: CATALOG_ADMIN_TOKEN, optional: true}
          # No CPU limit: a throttled instance is late to acknowledge, which slows every write in the cluster.
          resources:
            requests:
              cpu: 500m
              memory: 768Mi
              # For /tmp. The product index takes about 150 MB for a million products, and a merge as much again.
              ephemeral-storage: 1Gi
            limits:
              memory: 768Mi
          # Migrations run before the port opens, and get five minutes.
          startupProbe:
            httpGet: {path: /q/health/started, port: management}
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /q/health/ready, port: management}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /q/health/live, port: management}
            timeoutSeconds: 5
            failureThreshold: 6
          volumeMounts:
            - name: tmp
              mountPath: /tmp
      volumes:
        # On disk, and without a sizeLimit, beyond which the pod would be evicted.
        - name: tmp
          emptyDir: {}
