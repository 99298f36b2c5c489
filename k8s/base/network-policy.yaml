apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: catalog
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: catalog
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              catalog-client: "true"
      ports:
        - port: http
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: prometheus
        - namespaceSelector:
            matchLabels:
              catalog-monitor: "true"
      ports:
        - port: management
  egress:
    - ports:
        - {port: 53, protocol: UDP}
        - port: 53
    # PostgreSQL, Redis and the identity provider, on whichever ports they have. Narrow this to their addresses.
    - to:
        - namespaceSelector: {}
        # All but the cloud's metadata service, which hands out the node's credentials.
        - ipBlock: {cidr: 0.0.0.0/0, except: [169.254.0.0/16]}
        - ipBlock: {cidr: "::/0", except: ["fe80::/10", "fd00:ec2::254/128"]}
