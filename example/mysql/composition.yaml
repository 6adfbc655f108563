# A User, a Database and a Grant that all have the composite's name. They are
# told apart by kind, and the Grant goes before both of the others.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: mysql
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: MySQLDatabase
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: user
        base:
          apiVersion: mysql.sql.crossplane.io/v1alpha1
          kind: User
          spec:
            forProvider: {}
        patches:
        - type: FromCompositeFieldPath
          fromFieldPath: metadata.name
          toFieldPath: metadata.name
        - type: FromCompositeFieldPath
          fromFieldPath: metadata.name
          toFieldPath: spec.writeConnectionSecretToRef.name
        - type: FromCompositeFieldPath
          fromFieldPath: spec.secretNamespace
          toFieldPath: spec.writeConnectionSecretToRef.namespace
      - name: database
        base:
          apiVersion: mysql.sql.crossplane.io/v1alpha1
          kind: Database
          spec:
            forProvider: {}
        patches:
        - type: FromCompositeFieldPath
          fromFieldPath: metadata.name
          toFieldPath: metadata.name
      - name: grant
        base:
          apiVersion: mysql.sql.crossplane.io/v1alpha1
          kind: Grant
          spec:
            forProvider:
              privileges: [ALL]
        patches:
        - type: FromCompositeFieldPath
          fromFieldPath: metadata.name
          toFieldPath: metadata.name
        - type: FromCompositeFieldPath
          fromFieldPath: metadata.name
          toFieldPath: spec.forProvider.userRef.name
        - type: FromCompositeFieldPath
          fromFieldPath: metadata.name
          toFieldPath: spec.forProvider.databaseRef.name
  - step: deletion-order
    functionRef:
      name: function-deletion-order
