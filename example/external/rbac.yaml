# Crossplane's default role cannot touch Namespaces. It needs this one to label a
# Namespace as in use, to record a refused delete, and to release the Usage.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: crossplane:function-deletion-order:namespaces
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get, list, watch, update, patch]
