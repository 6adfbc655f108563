# In prod, neither the Database nor its composite can be deleted.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: protect
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: ProtectedDatabase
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
              privileges:
                login: true
          ---
          apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
          kind: Database
          metadata:
            name: {{ $xr.metadata.name }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: database
          spec:
            forProvider:
              ownerSelector:
                matchControllerRef: true
          ---
          apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
          kind: Grant
          metadata:
            name: {{ $xr.metadata.name }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: grant
          spec:
            forProvider:
              privileges: [ALL]
              roleSelector:
                matchControllerRef: true
              databaseSelector:
                matchControllerRef: true
  - step: deletion-order
    functionRef:
      name: function-deletion-order
    input:
      apiVersion: deletionorder.fn.crossplane.io/v1beta1
      kind: Input
      protect:
      - resource: database
        reason: Holds customer data.
        when: observed.composite.resource.spec.tier == "prod"
