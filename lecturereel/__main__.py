from lecturereel.cli import main

raise SystemExit(main())
