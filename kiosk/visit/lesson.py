"""A teacher's timed lesson, during which the kiosk shows another exhibition."""

from datetime import datetime

from pydantic import Field

from collection.model.fields import Model

LONGEST = 180  # minutes
_CLOCK_SLIP = 3600  # seconds: a machine may start with its clock behind, until the network sets it


class Lesson(Model):
    exhibition: str
    began: float  # as a timestamp, which summer time does not move
    minutes: int = Field(ge=1, le=LONGEST)

    @property
    def until(self) -> str:
        return f"{datetime.fromtimestamp(self.began + 60 * self.minutes):%H:%M}"

    def seconds_left(self, now: datetime) -> float:
        """Negative once it is over. So it is if the clock has been put far back, or it might never end."""
        passed = now.timestamp() - self.began
        return 60 * self.minutes - passed if passed > -_CLOCK_SLIP else passed
