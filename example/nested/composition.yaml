# Three nested composites, whose specs say nothing of each other and whose own
# Compositions do not run this function. With no input, the last step finds the
# order in the resources inside them, which are in required.yaml.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: nested
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Platform
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef:
      name: function-go-templating
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          {{- $xr := .observed.composite.resource }}
          ---
          apiVersion: example.org/v1
          kind: Network
          metadata:
            name: {{ $xr.metadata.name }}-network
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: network
          spec:
            region: {{ $xr.spec.region }}
          ---
          apiVersion: example.org/v1
          kind: KubernetesCluster
          metadata:
            name: {{ $xr.metadata.name }}-cluster
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: cluster
          spec:
            region: {{ $xr.spec.region }}
          ---
          apiVersion: example.org/v1
          kind: Applications
          metadata:
            name: {{ $xr.metadata.name }}-apps
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: apps
          spec:
            gitOps: flux
  - step: deletion-order
    functionRef:
      name: function-deletion-order
