# The keyspace has just been switched off. The template still asks for the
# table, but it goes too, and first: the keyspace is held until it is gone.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: cascade
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: EventStore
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
          {{- if $xr.spec.enabled }}
          ---
          apiVersion: keyspaces.aws.m.upbound.io/v1beta1
          kind: Keyspace
          metadata:
            name: {{ $xr.metadata.name }}-keyspace
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: keyspace
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
          {{- end }}
          ---
          apiVersion: keyspaces.aws.m.upbound.io/v1beta1
          kind: Table
          metadata:
            name: {{ $xr.metadata.name }}-table-orders
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: table-orders
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              keyspaceName: events
              tableName: orders
  - step: deletion-order
    functionRef:
      name: function-deletion-order
    input:
      apiVersion: deletionorder.fn.crossplane.io/v1beta1
      kind: Input
      rules:
      - resource: "table-.*"
        uses: [keyspace]
        cascade: true
