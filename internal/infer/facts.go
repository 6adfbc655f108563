package infer

// facts are the dependencies that no field shows. Each follows edges that were
// inferred from fields, and adds one from where it starts to where it ends. To
// add a fact, add an entry here and a case to TestBuiltIn.
var facts = []fact{
	{
		why: "a role is of no use without its policies",
		// A profile only passes the role on, to whoever uses the profile.
		path: []hop{uses("iam/InstanceProfile").optional(), uses("iam/Role"), usedBy("iam/RolePolicyAttachment", "iam/RolePolicy")},
	},
	{
		why: "a security group is of no use without its rules",
		path: []hop{
			uses("ec2/SecurityGroup"),
			usedBy("ec2/SecurityGroupRule", "ec2/SecurityGroupIngressRule", "ec2/SecurityGroupEgressRule").in("securityGroupId"),
		},
	},
	{
		why:  "a subnet is reached through its route table",
		path: []hop{uses("ec2/Subnet"), usedBy("ec2/RouteTableAssociation")},
	},
	{
		why:  "a subnet is reached through its routes",
		path: []hop{uses("ec2/Subnet"), usedBy("ec2/RouteTableAssociation"), uses("ec2/RouteTable"), usedBy("ec2/Route")},
	},
	{
		why:  "what runs on a cluster needs its nodes",
		from: kinds{"helm/Release", "kubernetes/Object", "eks/Addon", "kubernetesconfiguration/KubernetesClusterExtension"},
		path: []hop{
			uses("ProviderConfig", "ClusterProviderConfig").optional(),
			uses("eks/ClusterAuth").optional(),
			uses("eks/Cluster", "container/Cluster", "containerservice/KubernetesCluster"),
			usedBy("eks/NodeGroup", "eks/FargateProfile", "container/NodePool", "containerservice/KubernetesClusterNodePool"),
		},
	},
	{
		why:  "a public address needs its VPC's internet gateway",
		from: kinds{"ec2/NATGateway"},
		path: []hop{uses("ec2/Subnet"), uses("ec2/VPC"), usedBy("ec2/InternetGateway")},
	},
	{
		why:  "a public address needs its VPC's internet gateway",
		from: kinds{"ec2/EIP"},
		path: []hop{
			usedBy("ec2/NATGateway").optional(),
			uses("ec2/Instance", "ec2/NetworkInterface").optional(),
			uses("ec2/Subnet"), uses("ec2/VPC"), usedBy("ec2/InternetGateway"),
		},
	},
	{
		why:  "a private Cloud SQL instance needs its network's service connection",
		from: kinds{"sql/DatabaseInstance"},
		path: []hop{uses("compute/Network"), usedBy("servicenetworking/Connection")},
	},
}
