"""The product's random numbers, in plain Python integers."""

GAMMA, WORD = 0x9E3779B97F4A7C15, 2**64


def mix(word):
    word %= WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
    return word ^ word >> 31


class Draws:
    def __init__(self, seed, purpose, step):
        self.state = mix(mix(mix(seed + GAMMA) + purpose * GAMMA) + step * GAMMA)

    def uniform(self):
        self.state += GAMMA
        return (mix(self.state) >> 11) / 2**53

    def below(self, limit):
        return int(self.uniform() * limit)

    def other_than(self, taken, limit):
        while (drawn := self.below(limit)) in taken:
            pass
        return drawn

    def sample(self, values, wanted):
        values = sorted(values)
        for index in range(min(wanted, len(values))):
            drawn = index + self.below(len(values) - index)
            values[index], values[drawn] = values[drawn], values[index]
        return values[:wanted]
