package catalog

// Facts are the dependencies that no field shows. Each follows edges that were
// inferred or ruled, and adds one from where it starts to where it ends. To
// add a fact, add an entry here and a case to TestFacts.
var Facts = []Fact{
	{
		Why: "a role is of no use without its policies",
		// A profile only passes the role on, to whoever uses the profile.
		Path: []Hop{uses("iam/InstanceProfile").optional(), uses("iam/Role"), usedBy("iam/RolePolicyAttachment", "iam/RolePolicy")},
	},
	{
		Why: "a security group is of no use without its rules",
		Path: []Hop{
			uses("ec2/SecurityGroup"),
			usedBy("ec2/SecurityGroupRule", "ec2/SecurityGroupIngressRule", "ec2/SecurityGroupEgressRule").in("securityGroupId"),
		},
	},
	{
		Why:  "a subnet is reached through its route table",
		Path: []Hop{uses("ec2/Subnet"), usedBy("ec2/RouteTableAssociation")},
	},
	{
		Why:  "a subnet is reached through its routes",
		Path: []Hop{uses("ec2/Subnet"), usedBy("ec2/RouteTableAssociation"), uses("ec2/RouteTable"), usedBy("ec2/Route")},
	},
	{
		Why:  "what runs on a cluster needs its nodes",
		From: Kinds{"helm/Release", "kubernetes/Object", "eks/Addon", "kubernetesconfiguration/KubernetesClusterExtension"},
		Path: []Hop{
			uses("ProviderConfig", "ClusterProviderConfig").optional(),
			uses("eks/ClusterAuth").optional(),
			uses("eks/Cluster", "container/Cluster", "containerservice/KubernetesCluster"),
			usedBy("eks/NodeGroup", "eks/FargateProfile", "container/NodePool", "containerservice/KubernetesClusterNodePool"),
		},
	},
	{
		Why:  "a public address needs its VPC's internet gateway",
		From: Kinds{"ec2/NATGateway"},
		Path: []Hop{uses("ec2/Subnet"), uses("ec2/VPC"), usedBy("ec2/InternetGateway")},
	},
	{
		Why:  "a public address needs its VPC's internet gateway",
		From: Kinds{"ec2/EIP"},
		Path: []Hop{
			usedBy("ec2/NATGateway").optional(),
			uses("ec2/Instance", "ec2/NetworkInterface").optional(),
			uses("ec2/Subnet"), uses("ec2/VPC"), usedBy("ec2/InternetGateway"),
		},
	},
	{
		Why:  "a private Cloud SQL instance needs its network's service connection",
		From: Kinds{"sql/DatabaseInstance"},
		Path: []Hop{uses("compute/Network"), usedBy("servicenetworking/Connection")},
	},
	{
		Why:  "a client of an Aurora cluster needs its instances",
		Path: []Hop{uses("ProviderConfig", "ClusterProviderConfig").optional(), uses("rds/Cluster", "rds/DBCluster"), usedBy("rds/ClusterInstance", "rds/DBInstance")},
	},
	{
		Why:  "Kafka's operators need its brokers",
		From: Kinds{"kafka/KafkaTopic", "kafka/KafkaUser"},
		Path: []Hop{uses("kafka/Kafka"), usedBy("kafka/KafkaNodePool")},
	},
	{
		Why:  "a ServiceAccount is of no use without its bindings",
		Path: []Hop{uses("/ServiceAccount"), usedBy("rbac/RoleBinding", "rbac/ClusterRoleBinding")},
	},
	{
		Why:  "an API key has only the rights of its owner",
		From: Kinds{"APIKey", "ApiKey"},
		Path: []Hop{uses("ServiceAccount", "User"), usedBy("RoleBinding")},
	},
	{
		Why:  "what is in a Key Vault is reached through its access policies and role assignments",
		From: Kinds{"keyvault/Secret", "keyvault/Key", "keyvault/Certificate"},
		Path: []Hop{uses("keyvault/Vault"), usedBy("keyvault/AccessPolicy", "authorization/RoleAssignment")},
	},
	{
		Why:  "a PostgreSQL user cannot be dropped while it owns objects",
		From: Kinds{"sql/Database"},
		Path: []Hop{uses("sql/DatabaseInstance").running("POSTGRES"), usedBy("sql/User")},
	},
}
