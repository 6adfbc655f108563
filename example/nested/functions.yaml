apiVersion: pkg.crossplane.io/v1beta1
kind: Function
metadata:
  name: function-go-templating
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.13.3
---
apiVersion: pkg.crossplane.io/v1beta1
kind: Function
metadata:
  name: function-deletion-order
  annotations:
    # For render, start the function yourself: go run . --insecure
    render.crossplane.io/runtime: Development
spec:
  # For a cluster, use the package that you pushed.
  package: registry.example.org/function-deletion-order:v0.1.0
