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
