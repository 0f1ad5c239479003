# The mailbox on AWS Lambda, behind a public function URL. docs/serverless.md has the commands.
AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: The Sealed Move mailbox

# "sam deploy --guided" takes no empty answer for a NoEcho parameter, whatever its default. So "none" stands for one.
Parameters:
  RedisUrl: { Type: String, NoEcho: true, AllowedPattern: "rediss?://.+" }
  SubnetIds: { Type: String, Default: "", Description: "For a Redis in a VPC: private subnets, separated by commas" }
  SecurityGroupIds: { Type: String, Default: "", Description: "For a Redis in a VPC: groups that it admits, separated by commas" }
  StunUrls: { Type: String, Default: "" }
  TurnUrls: { Type: String, Default: "" }
  TurnUsername: { Type: String, Default: "" }
  TurnApiUrl: { Type: String, Default: "" }
  TurnSecret:
    Type: String
    NoEcho: true
    Default: ""
    Description: The token of TurnApiUrl, the password of TurnUsername, the shared secret of TurnUrls, or none
  VapidPrivateKey:
    Type: String
    NoEcho: true
    Default: ""
    AllowedPattern: "(none|[A-Za-z0-9_-]{43}=*)?"
    ConstraintDescription: must be none, or what "sealedmove serve -new-push-key" prints
  VapidSubject: { Type: String, Default: "" }

Rules:
  WholeVpc:
    Assertions:
      - AssertDescription: SubnetIds and SecurityGroupIds need each other
        Assert: !Or
          - !And [!Equals [!Ref SubnetIds, ""], !Equals [!Ref SecurityGroupIds, ""]]
          - !And [!Not [!Equals [!Ref SubnetIds, ""]], !Not [!Equals [!Ref SecurityGroupIds, ""]]]

Conditions:
  InVpc: !And [!Not [!Equals [!Ref SubnetIds, ""]], !Not [!Equals [!Ref SecurityGroupIds, ""]]]
  HasTurnSecret: !Not [!Equals [!Ref TurnSecret, none]]
  HasTurnUrls: !Not [!Equals [!Ref TurnUrls, ""]]
  HasTurnUsername: !Not [!Equals [!Ref TurnUsername, ""]]
  HasTurnApi: !Not [!Equals [!Ref TurnApiUrl, ""]]
  SecretIsShared: !And [!Condition HasTurnSecret, !Condition HasTurnUrls, !Not [!Condition HasTurnUsername]]
  SecretIsPassword: !And [!Condition HasTurnSecret, !Condition HasTurnUsername]
  SecretIsToken: !And [!Condition HasTurnSecret, !Condition HasTurnApi]
  HasVapidKey: !Not [!Equals [!Ref VapidPrivateKey, none]]

Resources:
  Mailbox:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: ../../dist/sealedmove-lambda.zip
      Runtime: provided.al2023
      Handler: bootstrap
      Architectures: [arm64]
      MemorySize: 128
      # A reader waits up to 25 s. Lambda's default of 3 s would cut it off.
      Timeout: 35
      # For a function with a VpcConfig, SAM gives its role AWSLambdaVPCAccessExecutionRole, which makes the network interfaces.
      VpcConfig: !If
        - InVpc
        - SubnetIds: !Split [",", !Ref SubnetIds]
          SecurityGroupIds: !Split [",", !Ref SecurityGroupIds]
        - !Ref AWS::NoValue
      Environment:
        Variables:
          REDIS_URL: !Ref RedisUrl
          STUN_URLS: !Ref StunUrls
          TURN_URLS: !Ref TurnUrls
          TURN_SECRET: !If [SecretIsShared, !Ref TurnSecret, ""]
          TURN_USERNAME: !Ref TurnUsername
          TURN_PASSWORD: !If [SecretIsPassword, !Ref TurnSecret, ""]
          TURN_API_URL: !Ref TurnApiUrl
          TURN_API_TOKEN: !If [SecretIsToken, !Ref TurnSecret, ""]
          VAPID_PRIVATE_KEY: !If [HasVapidKey, !Ref VapidPrivateKey, ""]
          VAPID_SUBJECT: !Ref VapidSubject

  # No Cors block: the mailbox sends those headers itself, and browsers refuse them doubled.
  MailboxUrl:
    Type: AWS::Lambda::Url
    Properties:
      TargetFunctionArn: !GetAtt Mailbox.Arn
      AuthType: NONE
      InvokeMode: BUFFERED

  # A public function URL needs both permissions.
  AnyoneMayCallTheUrl:
    Type: AWS::Lambda::Permission
    Properties:
      FunctionName: !Ref Mailbox
      Principal: "*"
      Action: lambda:InvokeFunctionUrl
      FunctionUrlAuthType: NONE
  TheUrlMayInvoke:
    Type: AWS::Lambda::Permission
    Properties:
      FunctionName: !Ref Mailbox
      Principal: "*"
      Action: lambda:InvokeFunction
      InvokedViaFunctionUrl: true

Outputs:
  Mailbox:
    Description: The value for "make site MAILBOX=..."
    Value: !Sub "${MailboxUrl.FunctionUrl}api/"
