"""Two equally long names in each script, by the late font that they need."""

PAIRS = {
    None: ("Nguyễn", "Nguyện"),
    "Letters": ("Ṣadé", "Ḥadé"),
    "Arabic": ("محمد", "أحمد"),
    "Hebrew": ("דוד", "משה"),
    "Devanagari": ("प्रिया", "श्रेया"),
    "Thai": ("นิด", "นัด"),
    "Kana": ("さくら", "ハルト"),
    "Hangul": ("민준", "서연"),
    "Han": ("小明", "志偉"),
    "Han-rare": ("髙﨑", "喆堃"),
    "Emoji-all": ("🥑🇳🇴", "🦉🇸🇪"),
}
NAMES = [name for pair in PAIRS.values() for name in pair]
