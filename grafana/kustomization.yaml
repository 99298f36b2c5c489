# Kustomize reads no file outside its own folder, so k8s/components/monitoring takes these from here.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - name: catalog-alerts
    files:
      - alerts.yaml
  - name: catalog-dashboards
    files:
      - dashboards/avalanche.json
      - dashboards/breakdown.json
      - dashboards/index.json
      - dashboards/inventory.json
      - dashboards/overview.json
      - dashboards/penetration.json
  - name: grafana-datasources
    files:
      - provisioning/datasources/prometheus.yaml
  - name: grafana-providers
    files:
      - provisioning/dashboards/catalog.yaml
