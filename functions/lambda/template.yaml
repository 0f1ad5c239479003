# The mailbox on AWS Lambda, behind a public function URL. docs/hosting.md has the commands.
AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: The Sealed Move mailbox

Parameters:
  RedisUrl: { Type: String, NoEcho: true, AllowedPattern: "rediss?://.+" }
  StunUrls: { Type: String, Default: "" }
  TurnUrls: { Type: String, Default: "" }
  TurnSecret: { Type: String, NoEcho: true, Default: "" }
  VapidPrivateKey: { Type: String, NoEcho: true, Default: "" }
  VapidSubject: { Type: String, Default: "" }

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
      Environment:
        Variables:
          REDIS_URL: !Ref RedisUrl
          STUN_URLS: !Ref StunUrls
          TURN_URLS: !Ref TurnUrls
          TURN_SECRET: !Ref TurnSecret
          VAPID_PRIVATE_KEY: !Ref VapidPrivateKey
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
