# The Namespace and the password Secret are not composed, and are held until the
# Role is gone. Apply rbac.yaml first.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: external
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: TeamRole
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
          apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
          kind: Role
          metadata:
            name: {{ $xr.metadata.name }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: role
          spec:
            forProvider:
              passwordSecretRef:
                name: {{ $xr.spec.passwordSecret }}
                key: password
  - step: deletion-order
    functionRef:
      name: function-deletion-order
    input:
      apiVersion: deletionorder.fn.crossplane.io/v1beta1
      kind: Input
      external: [Namespace, Secret]
