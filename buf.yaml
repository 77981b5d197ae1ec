version: v2
modules:
  - path: .
    includes: [proto, common, services, tools]
lint:
  use:
    - BASIC
    - ENUM_VALUE_PREFIX
    - FILE_LOWER_SNAKE_CASE
  # All messages share one package, whichever folder owns them.
  except:
    - PACKAGE_DIRECTORY_MATCH
    - PACKAGE_SAME_DIRECTORY
# Names count as well as numbers: `event_type` is a message's name, and JSON has its fields' names.
breaking:
  use: [PACKAGE]
  ignore: [tools]
