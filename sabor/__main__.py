import sys

from sabor.cli import main

sys.exit(main())
