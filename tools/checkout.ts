// The command line of a checkout, which runs from its sources. The package leaves this file out.
import "./installed"
